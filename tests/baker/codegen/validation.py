"""Checks YAML against a world's JSON Schema, reading it as the YAML language server does."""

import json
import re
import subprocess

import jsonschema
import yaml

# PyYAML follows YAML 1.1, in which `no` is a bool and `010` is eight. This is 1.2's core schema.
CORE = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+",
    "float": r"[-+]?((\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|\.(inf|Inf|INF))",
    "merge": "<<",
}


class Loader(yaml.CSafeLoader):
    yaml_implicit_resolvers = {}

    def construct_mapping(self, node, deep=False):
        self.flatten_mapping(node)
        return {key.value: self.construct_object(value, deep) for key, value in node.value}


for tag, pattern in CORE.items():
    Loader.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"^({pattern})$"), None)
Loader.add_constructor("tag:yaml.org,2002:int", lambda _, node: int(
    node.value, 0 if node.value[:2] in ("0o", "0x") else 10))
Loader.add_constructor("!replace", lambda loader, node: (
    loader.construct_mapping if node.id == "mapping" else loader.construct_sequence)(node, True))


def validator_for(source, *flags):
    schema = json.loads(subprocess.check_output(
        ["worldbake", "gen", "json-schema", source, "-o", "-", *flags]))
    return jsonschema.Draft7Validator(schema)


def mistakes(validator, text):
    return [f"{error.json_path}: {error.message[:200]}" for document in yaml.load_all(text, Loader)
            for error in validator.iter_errors(document)]
