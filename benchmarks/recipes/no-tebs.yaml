# UniCD's last two stages without the TEBS loss, from the correction that its first stage gave.
model: {architecture: unicd, degree: 3, patch: 4, detrend: false}
stages:
  - {trains: detector, steps: 4000, batch_size: 128, learning_rate: 0.005, tebs: false}
  - {trains: union, steps: 1000, batch_size: 96, learning_rate: 0.0005, tebs: false}
sets:
  - {kind: coco, files: sidd/city/annotations/instances_train2017.json, weight: 22, hold_out: &one_in_twenty ["*[02468]7.jpg"]}
  - {kind: coco, files: sidd/mountain/annotations/instances_train2017.json, weight: 42, hold_out: *one_in_twenty}
  - {kind: coco, files: sidd/sea/annotations/instances_train2017.json, weight: 15, hold_out: *one_in_twenty}
  - {kind: coco, files: sidd/sky/annotations/instances_train2017.json, weight: 13, hold_out: *one_in_twenty}
  - {kind: backgrounds, files: backgrounds/train/*, weight: 6, hold_out: ["20210725-S5-*", "S6_*", "other-*", "foo-*", "211_HD_1*"]}
