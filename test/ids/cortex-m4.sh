#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Runs ./detector.c on ./rows in an emulated Cortex-M4, and prints the words of cortex-m4.c, one on
# a line. The arguments go to the compiler.
set -euo pipefail

# The board's largest memory, 16 MB, is at 0x21000000.
arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -nostdlib -I. \
  -Wall -Wextra -Werror "$@" "$(dirname "$0")/cortex-m4.c" -lgcc -o image \
  -Wl,-e,start,--section-start=.vectors=0,-Ttext=0x21000000
qemu-system-arm -machine mps2-an386 -icount shift=7,sleep=off -kernel image -no-reboot \
  -display none -monitor none -serial file:words </dev/null
od --address-radix=n --format=u4 --endian=little --width=4 --output-duplicates words
