world: harbor
include: [schema.yaml, prefabs.yaml, "areas/*.yaml"]

resources:
  welcome: {kind: raw, file: text/welcome.txt, resident: true}
