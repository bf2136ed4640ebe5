world: maze

types:
  Monster:
    fields:
      name: string
      speed: {type: f32, min: 0.1, default: 1, doc: In cells a second.}

tables:
  - {file: monsters.csv, type: Monster}

resources:
  ways: {kind: raw, file: maze.txt, cooker: steps, resident: true}
