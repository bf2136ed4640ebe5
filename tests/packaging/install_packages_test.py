"""cmake/install_packages.sh, with stand-ins for the package manager."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "cmake/install_packages.sh"


def install(groups, missing=(), apt_status=0):
    """Returns the script's exit status, and the arguments of each call of apt-get."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log"
        log.touch()
        stand_ins = {
            "dpkg-query": f'[[ " {" ".join(missing)} " != *" ${{!#}} "* ]] && printf "ii "',
            "apt-get": f'echo "$*" >> "{log}"; exit {apt_status}',
            "sudo": 'exec "$@"',
        }
        for name, body in stand_ins.items():
            (Path(folder) / name).write_text(f"#!/usr/bin/env bash\n{body}\n")
            (Path(folder) / name).chmod(0o755)
        result = subprocess.run([SCRIPT, *groups], env={"PATH": f"{folder}:{os.environ['PATH']}"},
                                capture_output=True)
        return result.returncode, log.read_text().splitlines()


class InstallPackages(unittest.TestCase):
    def test_does_nothing_if_nothing_is_missing(self):
        self.assertEqual(install(["build", "tests"]), (0, []))

    def test_installs_only_what_the_groups_lack(self):
        status, (update, installation) = install(["build"], ["libzstd-dev", "clang-tidy"])
        self.assertEqual(status, 0)
        self.assertRegex(update, " update$")
        self.assertRegex(installation, " install --no-install-recommends libzstd-dev$")

    def test_fails_if_the_installation_does(self):
        self.assertEqual(install(["build"], ["cmake"], apt_status=100)[0], 100)

    def test_refuses_an_unknown_group(self):
        self.assertEqual(install(["build", "tets"], ["cmake"]), (2, []))


if __name__ == "__main__":
    unittest.main()
