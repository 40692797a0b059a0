# Rebuilds the track classifier. docs/training.md describes the keys.
model: {architecture: track-classifier}
clips: 2400
stages:
  - {steps: 24000, batch_size: 128, learning_rate: 0.004}
  - {steps: 12000, batch_size: 128, learning_rate: 0.0015}
  - {steps: 6000, batch_size: 128, learning_rate: 0.001}
sets:
  - {kind: mot, files: halmstad/train/IR_DRONE_*.mp4, weight: 8, hold_out: ["IR_DRONE_1[23]?.mp4"]}
  - {kind: mot, files: halmstad/train/IR_BIRD_*.mp4, weight: 11, hold_out: ["IR_BIRD_00[456].mp4", "IR_BIRD_01[789].mp4", "IR_BIRD_04[456].mp4"]}
  - {kind: mot, files: halmstad/train/IR_AIRPLANE_*.mp4, weight: 8, hold_out: ["IR_AIRPLANE_02[456].mp4", "IR_AIRPLANE_03[78].mp4"]}
  - {kind: mot, files: halmstad/train/IR_HELICOPTER_*.mp4, weight: 7, hold_out: ["IR_HELICOPTER_00[6-9].mp4", "IR_HELICOPTER_01[012].mp4"]}
  - {kind: mot, files: antiuav/train/*.avi, weight: 4}
  - {kind: mot, files: antiuav410/train/*.mp4, weight: 8, hold_out: ["*_200805_1_9.mp4"]}
  - {kind: mot, files: terrain/train/*.mp4, weight: 5}
  - {kind: backgrounds, files: ground/train/*.mp4, weight: 26, hold_out: [0111_1803.mp4]}
  - {kind: backgrounds, files: backgrounds/train/*, weight: 14, hold_out: ["20210725-S5-*", "S6_*", "other-*", "foo-*", "211_HD_1*"]}
  - {kind: backgrounds, files: backgrounds/more/*, weight: 9}
  - {kind: coco, files: sidd/*/annotations/instances_train2017.json, hold_out: ["*7.jpg"]}
  - {kind: flights, files: flights/*.csv}
