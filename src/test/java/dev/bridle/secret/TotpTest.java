package dev.bridle.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TotpTest {
  /** "1234567890" in base32. The RFC's keys repeat it, to 20, 32 and 64 bytes. */
  private static final String TEN = "GEZDGNBVGY3TQOJQ";

  @ParameterizedTest
  @CsvSource({
    "59,          94287082, 46119246, 90693936",
    "1111111109,  07081804, 68084774, 25091201",
    "1111111111,  14050471, 67062674, 99943326",
    "1234567890,  89005924, 91819424, 93441116",
    "2000000000,  69279037, 90698825, 38618901",
    "20000000000, 65353130, 77737706, 47863826"
  })
  void givesTheCodesOfRfc6238(long time, String sha1, String sha256, String sha512) {
    String start = "otpauth://totp/Big Shop:ada?digits=8&issuer=100%&secret=";
    assertThat(code(start + TEN.repeat(2), time)).isEqualTo(sha1);
    assertThat(code(start + TEN.repeat(3) + "GEZA%3D%3D&algorithm=SHA256", time)).isEqualTo(sha256);
    assertThat(code(start + TEN.repeat(6) + "GEZDGNA&algorithm=sha512", time)).isEqualTo(sha512);
    assertThat(code("gezd gnbv gy3t qojq gezd-gnbv-gy3t-qojq", time)).isEqualTo(sha1.substring(2));
  }

  @Test
  void keepsToItsPeriod() {
    assertThat(code("otpauth://totp/x?period=60&secret=" + TEN.repeat(2), 119)).isEqualTo("287082");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "123456",
        "not base32!",
        "otpauth://hotp/x?counter=1&secret=" + TEN,
        "otpauth://totp/x",
        "otpauth://totp/x?period=0&secret=" + TEN,
        "otpauth://totp/x?digits=six&secret=" + TEN,
        "otpauth://totp/x?algorithm=MD5&secret=" + TEN
      })
  void refusesWhatIsNoKey(String value) {
    assertThat(Totp.parse(value)).isEmpty();
  }

  @Test
  void aPasswordThatHappensToBeBase32IsNoKey() {
    assertThat(Totp.isMeant("password", TEN)).isFalse();
    assertThat(Totp.isMeant("otp", "123456")).isFalse();
    assertThat(Totp.isMeant("otp", TEN)).isTrue();
    assertThat(Totp.isMeant("TOTP_KEY", TEN)).isTrue();
    assertThat(Totp.isMeant("code", "otpauth://totp/x?secret=" + TEN)).isTrue();
  }

  private static String code(String key, long seconds) {
    return Totp.parse(key).orElseThrow().codeAt(Instant.ofEpochSecond(seconds));
  }
}
