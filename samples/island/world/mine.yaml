# An interior: each region loads the rooms that can be seen from it.
level: mine
chunks:
  shaft:
    objects: [{type: Lantern, position: [5, 2, 0]}]
  tunnel:
    objects: [{type: Lantern, position: [40, 2, 0]}]
  cavern:
    objects:
      - {type: Lantern, position: [90, 6, 0]}
      - {type: Sign, position: [95, 0, 0], fields: {text: signs/cavern.txt}}

regions:
  shaft:
    box: {min: [-10, -5, -10], max: [20, 50, 10]}
    load: [shaft, tunnel]
  tunnel:
    polygon: [[20, -4], [70, -8], [70, 8], [20, 4]]
    load: [tunnel, cavern]
  cavern:
    sphere: {center: [90, 0, 0], radius: 25}
    load: [cavern]
