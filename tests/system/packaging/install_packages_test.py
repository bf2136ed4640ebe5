"""cmake/install_packages.sh, with stand-ins for the package manager."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[3] / "cmake/install_packages.sh"

# Before apt-get has installed anything, the machine has only `cron`. Afterwards it has `web` too.
DPKG_QUERY = """
case $* in
  "--listfiles web") printf '%s\\n' /etc/init.d /etc/init.d/web /lib/systemd/system/web.service ;;
  --listfiles*) echo /etc/init.d/cron ;;
  *Package*) echo "ii cron"; if grep -q " install " "$LOG"; then echo "ii web"; fi ;;
  *) [[ " $MISSING " != *" ${!#} "* ]] && printf "ii " ;;
esac
"""
STAND_INS = {
    "dpkg-query": DPKG_QUERY,
    "apt-get": '"$DPKG_ROOT/usr/sbin/policy-rc.d"; echo "policy $? $*" >> "$LOG"; exit $APT_STATUS',
    "update-rc.d": 'echo "init $*" >> "$LOG"',
    "deb-systemd-helper": 'echo "systemd $*" >> "$LOG"',
    "sudo": 'exec "$@"',
}


class InstallPackages(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.policy = self.folder / "usr/sbin/policy-rc.d"
        self.policy.parent.mkdir(parents=True)
        for name, body in STAND_INS.items():
            self.write_script(self.folder / name, body)

    def write_script(self, path, body):
        path.write_text(f"#!/usr/bin/env bash\n{body}\n")
        path.chmod(0o755)

    def install(self, groups, missing=(), apt_status=0):
        """Returns the script's exit status, and a line for each call that changes the machine."""
        log = self.folder / "log"
        log.write_text("")
        environment = {"PATH": f"{self.folder}:{os.environ['PATH']}", "DPKG_ROOT": self.folder,
                       "LOG": log, "MISSING": " ".join(missing), "APT_STATUS": str(apt_status)}
        result = subprocess.run([SCRIPT, *groups], env=environment, capture_output=True)
        return result.returncode, log.read_text().splitlines()

    def test_does_nothing_if_nothing_is_missing(self):
        self.assertEqual(self.install(["build", "tests"]), (0, []))

    def test_installs_only_what_the_groups_lack(self):
        status, (update, installation, *_) = self.install(["build"], ["libzstd-dev", "clang-tidy"])
        self.assertEqual(status, 0)
        self.assertRegex(update, " update$")
        self.assertRegex(installation, " install --no-install-recommends libzstd-dev$")

    def test_starts_no_service_and_disables_only_the_new_ones(self):
        _, (_, installation, *later) = self.install(["tests"], ["nginx-light"])
        self.assertRegex(installation, "^policy 101 ")
        self.assertEqual(later, ["init web disable", "systemd disable web.service"])
        self.assertFalse(self.policy.exists())

    def test_keeps_the_policy_that_a_machine_has(self):
        self.write_script(self.policy, "exit 104")
        self.assertRegex(self.install(["build"], ["cmake"])[1][1], "^policy 104 ")
        self.assertTrue(self.policy.exists())

    def test_fails_if_the_installation_does(self):
        self.assertEqual(self.install(["build"], ["cmake"], apt_status=100)[0], 100)
        self.assertFalse(self.policy.exists())

    def test_refuses_an_unknown_group(self):
        self.assertEqual(self.install(["build", "tets"], ["cmake"]), (2, []))


if __name__ == "__main__":
    unittest.main()
