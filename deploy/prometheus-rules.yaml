# Alert rules for Prometheus, with a scrape job named irwatch. See docs/monitoring.md.
groups:
  - name: irwatch
    rules:
      - alert: IrwatchDown
        expr: absent(irwatch_ready) or irwatch_ready == 0 or up{job="irwatch"} == 0
        for: 30s
        labels: {severity: critical}
        annotations: {summary: irwatch is not watching}
      - alert: IrwatchCameraNotWatching
        expr: avg_over_time(irwatch_camera_watched[2m]) < 0.8
        for: 30s
        labels: {severity: critical}
        annotations: {summary: "Camera {{ $labels.camera }} is not watching the sky"}
      - alert: IrwatchDropsFrames
        expr: rate(irwatch_frames_dropped_total[2m]) > 0.02 * rate(irwatch_frames_in_total[2m])
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "Camera {{ $labels.camera }} drops over 2% of its frames"}
      - alert: IrwatchQueueIsOld
        expr: irwatch_queue_age_seconds > 1
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "Frames wait for {{ $labels.stage }} on {{ $labels.node }}"}
      - alert: IrwatchHasProblems
        expr: irwatch_problems > 0
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "`irwatch status` lists a problem, such as undelivered alerts"}
