package dev.bridle.text;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;

/** Counts with a real tokenizer, o200k. */
public final class RealTokens {
  private static final Encoding O200K =
      Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);

  private RealTokens() {}

  public static int count(String text) {
    return O200K.countTokensOrdinary(text);
  }
}
