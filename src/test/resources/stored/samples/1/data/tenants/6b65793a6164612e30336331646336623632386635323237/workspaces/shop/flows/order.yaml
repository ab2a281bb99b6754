format: 1
name: order
steps:
  - tool: evaluate
    id: one
    args: {script: "1"}
  - tool: evaluate
    args: {script: "missing()"}
