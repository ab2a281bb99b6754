package dev.bridle.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.flow.element.Wording;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
  @ParameterizedTest
  @CsvSource({
    "Email, E-mail address *, CLOSE",
    "Sign in, Log in, CLOSE",
    "Cart (2), Basket (3), CLOSE",
    "Prénom, Votre prenom, CLOSE",
    "Billing city, Delivery city, LOOSE",
    "Delete, Delete account, LOOSE",
    "Download invoice, Download receipt, LOOSE",
    "Send test email, Send email, LOOSE",
    "Approve, Approve & merge, LOOSE",
    "Save, Save draft, LOOSE",
    "Sign in, Sign in with Google, LOOSE",
    "Terms & conditions, Terms and conditions, CLOSE",
    "Print, Export, UNRELATED",
    "Place order, Cancel order, CONTRARY",
    "Follow, Unfollow, CONTRARY",
    "Enable sync, Disable sync, CONTRARY",
    "Save, Don't save, CONTRARY",
    "Line 1, Line 2, CONTRARY",
    "Email, Confirm email, CONTRARY",
    "Archive, Archive all, CONTRARY"
  })
  void tellsARewordingFromAnotherControl(
      String recorded, String present, Wording.Likeness likeness) {
    assertThat(Wording.compare(recorded, present)).isEqualTo(likeness);
  }

  @ParameterizedTest
  @CsvSource({
    "Order 7731 was placed., Order * placed, true",
    "Your changes were saved, Changes saved, true",
    "No results, No results, true",
    "Order not placed, Order placed, false",
    "Save failed, Save, false",
    "Order B22 could not be found, Order B22, false",
    "Order placed. No further action is needed, Order placed, true",
    "Order B22 is not shipped yet, Order B22…, true",
    "Status: Not shipped, Status: *, true",
    "Order A18 placed, Order A17 placed, false"
  })
  void findsATextInALineUnlessThatDeniesIt(String line, String text, boolean found) {
    assertThat(Wording.says(line, text)).isEqualTo(found);
  }

  @ParameterizedTest
  @CsvSource({
    "Remove, Holiday photos, true",
    "Pay now, Invoice 1001, true",
    "Pay now, Total: $1450, false",
    "Pay now, Total 145.00, false",
    "Continue shopping, Order 7731, false",
    "Delete, '', false"
  })
  void bindsAControlToItsHeadingWhereAnotherWouldDoHarm(
      String name, String heading, boolean bound) {
    assertThat(Wording.isAbout(name, heading)).isEqualTo(bound);
  }
}
