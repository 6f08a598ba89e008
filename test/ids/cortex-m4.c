/* SPDX-License-Identifier: GPL-2.0-or-later */

/*
 * Runs detector.c on the Cortex-M4 of QEMU's board mps2-an386, for the rows of doubles in the file
 * "rows". For each it sends two words down the serial line: the class, and the instructions that it
 * took. The last word is the most bytes of stack. cortex-m4.sh builds and runs it.
 */

#include "detector.c"

#define REGISTER(address) (*(volatile unsigned long*)(address))
#define TIMER_CONTROL REGISTER(0x40000000)
#define TIMER_VALUE REGISTER(0x40000004)
#define TIMER_RELOAD REGISTER(0x40000008)
#define SERIAL_DATA REGISTER(0x40004000)
#define SERIAL_CONTROL REGISTER(0x40004008)
#define RESET_CONTROL REGISTER(0xe000ed0c)
#define COPROCESSOR_ACCESS REGISTER(0xe000ed88)
#define STACK_BOTTOM 0x20000000ul
#define STACK_TOP 0x20400000ul
#define PAINT 0xa5c3e1f7ul
#define CALIBRATION_TURNS 1000000ul

__asm__(".section .rodata\n.balign 8\nrows: .incbin \"rows\"\nrows_end:\n.text");
extern const double rows[], rows_end[];

static void
send(unsigned long word)
{
    for (int shift = 0; shift < 32; shift += 8)
    {
        SERIAL_DATA = (word >> shift) & 0xff;
    }
}

static void
stop(void)
{
    RESET_CONTROL = 0x05fa0004;
    for (;;)
    {
    }
}

/* QEMU gives every instruction the same time. This is the timer's count for two in each turn. */
static unsigned long
calibrate(void)
{
    unsigned long turns = CALIBRATION_TURNS;
    TIMER_VALUE = ~0ul;
    __asm__ volatile("1: subs %0, #1\nbne 1b" : "+r"(turns) : : "cc");
    return ~TIMER_VALUE;
}

static void __attribute__((noinline))
classify_rows(void)
{
    int (*volatile classify)(const double*) = detector_classify; /* so that it is not inlined */
    const unsigned long ticks = calibrate();
    unsigned long top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (unsigned long word = STACK_BOTTOM; word < top; word += 4)
    {
        REGISTER(word) = PAINT;
    }
    for (const double* row = rows; row < rows_end; row += DETECTOR_FEATURES)
    {
        TIMER_VALUE = ~0ul;
        const int verdict = classify(row);
        const unsigned long long taken = ~TIMER_VALUE;
        send((unsigned long)verdict);
        send((unsigned long)(taken * 2 * CALIBRATION_TURNS / ticks));
    }
    unsigned long lowest = STACK_BOTTOM;
    while (REGISTER(lowest) == PAINT)
    {
        lowest += 4;
    }
    send(top - lowest);
}

void
start(void)
{
    COPROCESSOR_ACCESS = 0xful << 20; /* turns on the floating-point unit */
    __asm__ volatile("dsb\nisb");
    TIMER_RELOAD = ~0ul;
    TIMER_CONTROL = 1;
    SERIAL_CONTROL = 1;
    classify_rows();
    stop();
}

/* The stack, and what to do on a reset and on a fault. */
__attribute__((section(".vectors"), used))
static void (*const vectors[])(void) = {(void (*)(void))STACK_TOP, start, stop, stop};
