# An air lock: it stays while the large level is swapped.
level: lift
airlock: true
objects:
  - {id: notice, type: Sign, fields: {text: signs/lift.txt}}
