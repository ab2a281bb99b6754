# Conformance scenarios, or single checks (scenario:check), for things that Bridle does not offer.
# The suite fails if anything else fails, and also if one of these starts to pass.
server:
  # Resources cannot be subscribed to.
  - resources-subscribe
  - resources-unsubscribe

  # A prompt is one message of text.
  - prompts-get-embedded-resource
  - prompts-get-with-image

  # No completions capability is declared.
  - completion-complete

  # No logging capability is declared: the log goes to standard error.
  - logging-set-level
  - tools-call-with-logging

  # A tool's result is text and at most one image, never audio or an embedded resource.
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content

  # The only thing asked of a client is a yes or a no; these want other forms, sampling or roots.
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  - input-required-result-basic-elicitation
  - input-required-result-basic-sampling
  - input-required-result-basic-list-roots
  - input-required-result-request-state
  - input-required-result-multiple-input-requests
  - input-required-result-multi-round
  - input-required-result-missing-input-response
  - input-required-result-non-tool-request
  - input-required-result-result-type
  - input-required-result-tampered-state
  - input-required-result-capability-check
  - input-required-result-validate-input

  # So none needs a client capability, and these two have nothing to try.
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
