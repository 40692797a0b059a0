# A small SODMamba for the ablation of its enhancement.
model: {architecture: sodmamba, widths: [16, 32, 48, 64], depths: [1, 1, 1, 1], states: 1, expansion: 1, enhancement: robust}
stages:
  - {steps: 2500, batch_size: 64, learning_rate: 0.004, crop: 160}
  - {steps: 120, batch_size: 16, learning_rate: 0.0004, crop: 512}
sets:
  - {kind: coco, files: sidd/city/annotations/instances_train2017.json, weight: 22, hold_out: &one_in_twenty ["*[02468]7.jpg"]}
  - {kind: coco, files: sidd/mountain/annotations/instances_train2017.json, weight: 42, hold_out: *one_in_twenty}
  - {kind: coco, files: sidd/sea/annotations/instances_train2017.json, weight: 15, hold_out: *one_in_twenty}
  - {kind: coco, files: sidd/sky/annotations/instances_train2017.json, weight: 13, hold_out: *one_in_twenty}
  - {kind: backgrounds, files: backgrounds/train/*, weight: 6, hold_out: ["20210725-S5-*", "S6_*", "other-*", "foo-*", "211_HD_1*"]}
  - {kind: mot, files: halmstad/train/IR_DRONE_0*.mp4, weight: 2, every: 100, tight_boxes: false}
