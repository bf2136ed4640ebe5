"""The remote cache against a real S3 store: SeaweedFS, which this starts on loopback.

    s3_test.py WORLDBAKE

It is skipped unless `weed` is on the PATH.
"""

import json
import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = os.path.abspath(sys.argv.pop(1))
IDENTITIES = {"identities": [
    {"name": name, "credentials": [{"accessKey": name, "secretKey": f"{name}/s3cret+"}],
     "actions": actions}
    for name, actions in [("builder", ["Admin", "Read", "Write"]), ("reader", ["Read"])]]}


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


class S3(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        (cls.folder / "s3.json").write_text(json.dumps(IDENTITIES))
        flags = [f"-{part}.port{kind}" for part in ("s3", "master", "volume", "filer")
                 for kind in ("", ".grpc")]
        ports = free_ports(len(flags))
        cls.url = f"http://127.0.0.1:{ports[0]}/bakes"
        server = subprocess.Popen(
            ["weed", "server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-dir=.", "-volume.max=32",
             "-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-master.volumeSizeLimitMB=16",
             "-master.raftHashicorp", "-master.telemetry=false",
             *(f"{flag}={port}" for flag, port in zip(flags, ports))],
            cwd=cls.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.kill)

        (cls.folder / "notes.txt").write_bytes(random.Random(1).randbytes(3 << 20))
        (cls.folder / "world.yaml").write_text(
            "world: w\nresources: {notes: {kind: raw, file: notes.txt, resident: true}}\n")
        # The store makes a bucket at its first write, which works once all its parts are up.
        deadline = time.monotonic() + 60
        while cls.bake("first")[1]:
            assert time.monotonic() < deadline and server.poll() is None, cls.bake("first")[1]
            time.sleep(0.5)

    @classmethod
    def bake(cls, prefix, key="builder", secret=None):
        done = subprocess.run(
            [PROGRAM, "bake", ".", "-o", "baked", "--no-cache", "--json",
             "--remote-cache", f"{cls.url}/{prefix}", "--remote-s3", "eu-west-1"],
            cwd=cls.folder, capture_output=True, text=True, check=True,
            env={"AWS_ACCESS_KEY_ID": key, "AWS_SECRET_ACCESS_KEY": secret or f"{key}/s3cret+"})
        assert "s3cret" not in done.stdout + done.stderr
        return json.loads(done.stdout), done.stderr

    def test_a_second_machine_has_nothing_to_do(self):
        first, warnings = self.bake("shared")
        self.assertEqual((first["resources_cooked"], warnings), (1, ""))
        second, warnings = self.bake("shared", "reader")
        self.assertEqual((second["resources_cooked"], warnings), (0, ""))
        self.assertEqual(second["remote_cache"]["bytes_read"],
                         first["remote_cache"]["bytes_written"])

    def test_a_wrong_secret_is_named(self):
        totals, warnings = self.bake("first", secret="old s3cret")
        self.assertEqual(totals["resources_cooked"], 1)
        self.assertIn("'SignatureDoesNotMatch'; check AWS_ACCESS_KEY_ID", warnings)

    def test_a_key_that_may_only_read_is_told_of_the_flag(self):
        self.assertIn("--remote-read-only", self.bake("empty", "reader")[1])


if __name__ == "__main__":
    if not shutil.which("weed"):
        print("SeaweedFS's weed is not on the PATH.")
        sys.exit(77)
    unittest.main()
