world: meadow
include: [schema.yaml, "levels/**/*.yaml"]
