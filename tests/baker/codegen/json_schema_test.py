"""Holds `gen json-schema` to a real validator, and the validator's verdicts to the baker's."""

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from validation import mistakes, validator_for

PROJECT = Path(__file__).resolve().parents[3]

SCHEMA = """
world: zoo
enums: {Mood: [calm, no, 7, {name: angry, was: cross}]}
flags: {Diet: [meat, hay]}
structs:
  "Hit/points~%": {was: Health, fields: {hp: {type: u8, default: 5}}}
types:
  Animal:
    doc: Anything that eats.
    was: Beast
    fields:
      legs: {type: i32, min: 2, max: 8, default: 4, was: feet, doc: 'How "many".',
             editor: {widget: slider, step: 2}}
      speed: {type: f32, max: 0.1, default: 0}
      name: {type: optional<string>, max_length: 5}
      tame: {type: bool, default: no}
      mood: {type: Mood, default: calm}
      diet: Diet
      coat: optional<color>
      home: {type: optional<vec2>, min: 0}
      facing: optional<quat>
      wounds: map<i8>
      young: {type: list<prefab<Bird>>, max_length: 1}
      voice: optional<resource<raw>>
  Bird: {extends: Animal, defaults: {legs: 2}, fields: {wings: {type: u64, default: 2}}}
prefabs:
  pet: {type: Animal, doc: Lives indoors., children: [{id: chick, type: Bird}]}
  hen: {type: Bird, was: chicken}
  quick: {fields: {speed: 0.1}}
resources: {moo: {kind: raw, file: world.yaml}}
"""

GOOD_FIELDS = [
    "", "legs: 8", "legs: '3'", "legs: 0b11", "legs: 0x3", "legs: 3.0", "legs: 0_3", "feet: 3",
    "speed: 0.1", "speed: -.inf", "speed: '1e-2'", "name: 1.10", "name: true", "name: ~",
    "tame: YES", "tame: oFF", "mood: no", "mood: 7", "mood: cross", "diet: hay",
    "diet: [meat, hay]", "coat: '#fff'", "home: {x: 1, y: 2}", "home: [0, '1']", "facing: 90",
    "facing: [0, 0, 0, 1]", "wounds: !replace {paw: -128, ear: null}", "young: [chicken]",
    "young: ~", "voice: moo", "voice: world.yaml", "<<: {legs: 3}",
]
BAD_FIELDS = [
    "lgs: 4", "legs: 9", "legs: 1", "legs: 2.5", "legs: many", "legs: ~", "wings: 2", "speed: 0.2",
    "name: Bernard", "name: [a]", "tame: 1", "mood: glum", "diet: [fish]", "coat: red",
    "home: [1, 2, 3]", "home: [-1, 0]", "home: {x: 1}", "wounds: {paw: 128}", "young: [pet]",
    "young: [hen, hen]",
]
GOOD = [f"objects: [{{type: Animal, fields: {{{fields}}}}}]" for fields in GOOD_FIELDS] + [
    "", "x-anchors: [1]\nobjects:\nlayers:", "objects: [{type: Beast, id: 12, parent: ~, tags: a}]",
    "objects: [{prefab: [quick, pet, hen], fields: {wings: 18446744073709551615}}]",
    "objects: [{prefab: pet, type: Bird, fields: {wings: 1}, scale: -1, position: {x: 1, y: 2}}]",
    "objects: [{prefab: pet, children: [{id: chick, fields: {wings: 1}}]}]",
    "objects: [{type: Bird, components: {Hit/points~%: {hp: 255}}}]",
    "objects: [{type: Bird, components: {Health: ~}}]",
    "settings: {up: Z, budget: 1.5 gb, page_size: 4096}", "types: {Rock: ~}\nprefabs: {a: ~}",
    "profiles: {a: ~, b: {extends: a, settings: {budget: 9MiB}, without_tags: x}}",
    "profiles: {a: {resource_rules: [{files: '**', kind: texture, format: astc6x6}]}}",
    "objects: []\nprofiles: {a: {layers: {main: {priority: 1}}, scatter: {'*': {keep: 0.5}}}}",
]
BAD = [f"objects: [{{type: Animal, fields: {{{fields}}}}}]" for fields in BAD_FIELDS] + [
    "object: []", "objects: [{type: Brid}]", "objects: [{prefab: hne}]", "settings: {up: x}",
    "objects: [{type: Bird, positon: [1, 2]}]", "objects: [{prefab: hen, fields: {legs: 9}}]",
    "objects: [{prefab: [quick, pet], fields: {wings: 1}}]", "settings: {budget: lots}",
    "objects: [{type: Bird, components: {Hit/points~%: {hp: 256}}}]",
    "objects: [{type: Bird, components: {Helth: {}}}]",
    "chunks: {a: {objects: [{type: Bird, children: [{type: Bird, fields: {wing: 1}}]}]}}",
    "prefabs: {emu: {prefab: hen, fields: {legs: 0}}}", "layers: {main: {cellsize: 8}}",
    "profiles: {a: {setings: {}}}", "profiles: {a: {settings: {up: z}}}",
    "profiles: {a: {scatter: {'*': {keep: 2}}}}", "profiles: {a: {layers: {main: {was: old}}}}",
]


class JsonSchema(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "world.yaml").write_text(SCHEMA)
        self.validator = validator_for(self.folder)

    def test_it_is_a_json_schema_that_accepts_its_own_world(self):
        self.validator.check_schema(self.validator.schema)
        self.assertEqual(mistakes(self.validator, SCHEMA), [])
        self.assertNotEqual(mistakes(self.validator, SCHEMA.replace("{legs: 2}", "{legs: 1}")), [])

    def test_the_validator_agrees_with_the_baker(self):
        for text in GOOD + BAD:
            with self.subTest(text):
                (self.folder / "world.yaml").write_text(f"{SCHEMA}---\n{text}")
                check = subprocess.run(["worldbake", "check", self.folder], capture_output=True)
                self.assertEqual(check.returncode, 0 if text in GOOD else 1, check.stderr)
                found = mistakes(self.validator, text)
                self.assertEqual(not found, text in GOOD, found)

    def test_it_carries_docs_defaults_hints_and_choices(self):
        definitions = self.validator.schema["definitions"]
        fields = definitions["world.Bird"]["properties"]
        self.assertRegex(fields["legs"]["description"], 'How "many".\n\ni32, at least 2, at most 8')
        self.assertEqual(fields["legs"]["default"], 2)
        self.assertEqual(fields["legs"]["editor"], {"widget": "slider", "step": 2})
        self.assertEqual(fields["feet"]["deprecationMessage"], "This is now called legs.")
        self.assertEqual(definitions["prefab_name"]["anyOf"][0], {
            "enum": ["hen", "pet", "quick"], "enumDescriptions": ["", "Lives indoors.", ""]})

    def test_every_sample_is_accepted(self):
        roots = list(PROJECT.glob("samples/**/world.yaml"))
        self.assertGreaterEqual(len(roots), 2)
        for root in roots:
            flags = []
            if root.parent.name == "mod":
                flags = ["--base", self.folder / root.parents[1].name]
                subprocess.run(["worldbake", "bake", root.parents[1] / "world", "-o", flags[1],
                                "--moddable", "--no-cache"], check=True, capture_output=True)
            validator = validator_for(root, *flags)
            for file in root.parent.rglob("*.yaml"):
                self.assertEqual(mistakes(validator, file.read_bytes()), [], file)

    def test_init_points_each_file_at_the_schema(self):
        project = self.folder / "game"
        subprocess.run(["worldbake", "init", project], check=True, capture_output=True)
        validator = validator_for(project / "world")
        files = list(project.rglob("*.yaml"))
        self.assertEqual(len(files), 3)
        for file in files:
            named = re.match(r"# yaml-language-server: \$schema=(.*)", file.read_text())[1]
            self.assertEqual(json.loads((file.parent / named).read_text()), validator.schema)
            self.assertEqual(mistakes(validator, file.read_text()), [])


if __name__ == "__main__":
    unittest.main()
