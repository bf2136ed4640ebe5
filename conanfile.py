"""A Conan 2 recipe for the runtime, the object layer and the C interface: `conan create .`"""

import os
import re
from typing import Any

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import load


class Worldbake(ConanFile):  # type: ignore[misc]
    name = "worldbake"
    description = "Streams baked worlds into one buffer"
    package_type = "static-library"
    settings: Any = "os", "compiler", "build_type", "arch"
    requires = "zstd/[>=1.5.4 <2]", "xxhash/[>=0.8.1 <1]"
    exports_sources = ("CMakeLists.txt", "README.md", "cmake/*", "docs/*", "formats/*",
                       "runtime-loader/*")

    def set_version(self) -> None:
        lists = load(self, os.path.join(self.recipe_folder, "CMakeLists.txt"))
        self.version = re.findall(r"^  VERSION (\S+)", lists, re.MULTILINE)[0]

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables.update(WORLDBAKE_RUNTIME_ONLY=True, WORLDBAKE_BUILD_SHARED=False,
                                         CMAKE_INSTALL_LIBDIR="lib")
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        needs = {"formats": ["xxhash::xxhash"], "runtime": ["formats", "zstd::zstd"],
                 "objects": ["runtime"], "c": ["objects"]}
        for name, others in needs.items():
            component = self.cpp_info.components[name]
            component.libs = [f"worldbake_{name}"]
            component.requires = others
        if self.settings.os == "Linux":
            self.cpp_info.components["runtime"].system_libs = ["pthread", "m", "stdc++"]
        self.cpp_info.set_property("cmake_build_modules",
                                   ["lib/cmake/worldbake/worldbake_add_world.cmake"])
