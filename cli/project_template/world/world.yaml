# yaml-language-server: $schema=../world.schema.json
world: meadow
include: [schema.yaml, "levels/**/*.yaml"]
