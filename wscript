# SPDX-License-Identifier: GPL-2.0-or-later
"""The build in contrib/ of ns-3.35, from the same sources.txt and packages.txt as CMake's."""

import glob
from typing import Any

NS3_MODULES = ["core", "network", "mobility", "propagation", "energy", "lr-wpan"]
USE = "WSN_IDS"


def read_rows(context: Any, name: str) -> list[list[str]]:
    lines = context.path.find_node(name).read().splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def find_library(conf: Any, header: str, library: str) -> bool:
    """Debian keeps HDF5 in folders of its own."""
    hdf5 = library == "hdf5"
    return bool(
        conf.check_cxx(
            msg=f"Checking for {header}",
            fragment=f"#if !__has_include(<{header}>)\n#error\n#endif\nint main() {{}}\n",
            cxxflags=["-isystem/usr/include/hdf5/serial"] if hdf5 else [],
            lib=[] if library == "-" else [library],
            libpath=glob.glob("/usr/lib/*/hdf5/serial") if hdf5 else [],
            uselib_store=USE,
            global_define=False,
            mandatory=False,
        )
    )


def configure(conf: Any) -> None:
    missing = [
        package
        for package, purpose, header, library in read_rows(conf, "packages.txt")
        if purpose == "module" and not find_library(conf, header, library)
    ]
    if not conf.check_cxx(
        msg="Checking for OpenMP",
        cxxflags=["-fopenmp", "-ffp-contract=off", "-fno-math-errno"],
        linkflags=["-fopenmp"],
        uselib_store=USE,
        mandatory=False,
    ):
        missing.append("libomp-dev")

    conf.env["ENABLE_WSN_IDS"] = not missing
    reason = "it needs these libraries (Debian's names): " + " ".join(missing)
    conf.report_optional_feature("wsn-ids", "wsn-ids", not missing, reason)
    if missing:
        conf.env["MODULES_NOT_BUILT"].append(conf.path.name)


def embed_assets(bld: Any) -> Any:
    """Writes each text that is compiled in as a string literal. Returns their folder."""
    folder = bld.path.get_bld().make_node("assets")
    folder.mkdir()
    patterns = ["results/report/assets/*", "ids/models/neural/quantised/runtime.h"]
    for asset in bld.path.ant_glob(patterns):
        literal = b'R"asset(' + asset.read("rb") + b')asset"'
        folder.make_node(asset.name + ".inc").write(literal, "wb")
    return folder


def build(bld: Any) -> None:
    name = bld.path.name
    if not bld.env["ENABLE_WSN_IDS"]:
        return

    def find(pattern: str, kind: str | None = None) -> list[str]:
        folders = [
            row[0] for row in read_rows(bld, "sources.txt") if kind in (None, row[1])
        ]
        nodes = bld.path.ant_glob(
            [f"{folder}/**/{pattern}" for folder in folders], excl="**/main.cc"
        )
        return [node.path_from(bld.path) for node in nodes]

    includes = [bld.path, bld.bldnode, embed_assets(bld)]
    version = bld.srcnode.find_node("VERSION").read().strip()

    # Apart from the rest, so that the numeric code is optimised in every profile.
    bld.objects(
        name="wsn-ids-plain",
        source=find("*.cc", "plain"),
        includes=includes,
        cxxflags=["-O3", "-DNDEBUG", "-fPIC"],
        defines=[f'WSN_IDS_SOURCE_DIR="{bld.path.abspath()}"'],
        uselib=USE,
    )
    module = bld.create_ns3_module(name, NS3_MODULES)
    module.source = find("*.cc", "ns-3")
    module.includes = includes
    module.defines = [f'WSN_IDS_NS3_VERSION="{version}"']
    module.use += ["wsn-ids-plain", USE]

    headers = bld(features="ns3header")
    headers.module = name
    headers.source = find("wsn-*.h")

    tests = bld.create_ns3_module_test_library(name)
    tests.source = ["test/ns3/wsn-ids-test-suite.cc"]

    program = bld.create_ns3_program("wsn-ids-cli", [name])
    program.source = bld.path.ant_glob("cli/*.cc")
    program.includes = includes
    program.use += [USE]

    if bld.env["ENABLE_EXAMPLES"]:
        for source in bld.path.ant_glob("examples/*.cc"):
            bld.create_ns3_program(source.name.removesuffix(".cc"), [name]).source = [
                source
            ]
