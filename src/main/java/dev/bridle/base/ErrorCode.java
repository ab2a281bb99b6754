package dev.bridle.base;

/** Why a call failed. The names are part of the public interface. */
public enum ErrorCode {
  INVALID_ARGUMENT("An argument is missing, malformed or does not fit the others."),
  NOT_FOUND("Nothing matches the target, or there is no such tab, file, option or dialog."),
  AMBIGUOUS("Several visible elements match. The message lists them with refs."),
  STALE_REF("The ref's element is gone, or now stands for another item."),
  NOT_VISIBLE("The element exists, but a person could not see it."),
  COVERED("Something else would get the input. The message names it."),
  DISABLED("The element is disabled."),
  NOT_EDITABLE("The element is read-only, or takes no value."),
  NOT_APPLIED("The page did not take the value or the input."),
  DIALOG_OPEN("A dialog blocks the page until `dialog` answers it."),
  TIMEOUT("The deadline passed, or the call was cancelled."),
  EXPECTATION_FAILED("What `expect` waited for did not come true."),
  NAVIGATION_FAILED("The page could not be loaded."),
  SCRIPT_ERROR("The caller's script threw."),
  BLOCKED("Policy forbids it."),
  CONFIRMATION_REQUIRED("Policy wants the action confirmed."),
  LIMIT_EXCEEDED("A limit on size or number was reached."),
  BROWSER_LOST("The browser or tab crashed, closed or could not start."),
  STORE_UNAVAILABLE("The store that remembers workspaces cannot be used just now."),
  MODEL_FAILED("The model could not be reached, refused, or gave no answer that fits the schema."),
  UNSUPPORTED("This browser, or this version of Bridle, cannot do it."),
  INTERNAL("A fault in Bridle itself. The server's log has the details.");

  private final String meaning;

  ErrorCode(String meaning) {
    this.meaning = meaning;
  }

  /** One sentence for the reference pages. */
  public String meaning() {
    return meaning;
  }
}
