# Rebuilds the default model. docs/training.md describes the keys.
model: {architecture: propose-and-verify, widths: [32, 48, 64]}
stages:
  - {steps: 45000, batch_size: 256, learning_rate: 0.006, crop: 160}
sets:
  - {kind: coco, files: sidd/city/annotations/instances_train2017.json, weight: 12, sequence: true, hold_out: &one_in_twenty ["*[02468]7.jpg"]}
  - {kind: coco, files: sidd/mountain/annotations/instances_train2017.json, weight: 30, sequence: true, hold_out: *one_in_twenty}
  - {kind: coco, files: sidd/sea/annotations/instances_train2017.json, weight: 10, sequence: true, hold_out: *one_in_twenty}
  - {kind: coco, files: sidd/sky/annotations/instances_train2017.json, weight: 6, sequence: true, hold_out: *one_in_twenty}
  - {kind: mot, files: antiuav/train/*.avi, weight: 2, every: 6, tight_boxes: false, hold_out: [antiuav_09.avi]}
  - kind: mot
    files: halmstad/train/IR_DRONE_*.mp4
    weight: 6
    every: 12
    tight_boxes: false
    hold_out: ["IR_DRONE_1[123]?.mp4", "IR_DRONE_157.mp4"]
  - kind: mot
    files: halmstad/train/IR_[ABH]*.mp4
    weight: 15
    every: 8
    tight_boxes: false
    hold_out: ["IR_AIRPLANE_04[345].mp4", "IR_BIRD_01[1-9].mp4", "IR_HELICOPTER_00[6-9].mp4", "IR_HELICOPTER_01[012].mp4"]
  - {kind: backgrounds, files: backgrounds/train/*, weight: 24, hold_out: ["20210725-S5-*", "S6_*", "other-*", "foo-*", "211_HD_1*"]}
