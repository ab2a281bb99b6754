package dev.bridle.workspace.logins.exchange;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.workspace.logins.SiteData;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads a file of logins in whichever format it has. No error quotes it: it holds secrets. */
public final class LoginFile {
  public static final int LARGEST_BYTES = 32 << 20;

  /** Browsers keep about 3,000. */
  static final int MOST_COOKIES = 10_000;

  private LoginFile() {}

  /** UTF-8, or UTF-16 with its byte order mark, as PowerShell writes it. */
  public static SiteData read(byte[] bytes) {
    boolean wide = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE && (bytes[1] & 0xFE) == 0xFE;
    try {
      return read((wide ? UTF_16 : UTF_8).newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException _) {
      throw invalid("The file is neither UTF-8 nor UTF-16 text.", "Save it as UTF-8.");
    }
  }

  public static SiteData read(String given) {
    String text = given.replaceFirst("^\uFEFF+", "");
    String start = text.stripLeading();
    if (start.isEmpty()) {
      throw invalid("There is nothing to import.", "Give a storageState or cookies.txt file.");
    }
    boolean json = start.startsWith("{") || start.matches("(?s)\\[\\s*[{\\]].*");
    SiteData data = json ? StorageState.read(text) : CookiesTxt.read(text);
    if (data.cookies().size() > MOST_COOKIES) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "There are over " + MOST_COOKIES + " cookies.",
          "Export only the sites that you need.");
    }
    return data;
  }

  static Failure invalid(String cause, String nextStep) {
    return new Failure(ErrorCode.INVALID_ARGUMENT, cause, nextStep + " Nothing was imported.");
  }
}
