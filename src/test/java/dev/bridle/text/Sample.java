package dev.bridle.text;

import java.util.Base64;
import java.util.HexFormat;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kinds of text that pages hold. */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
enum Sample {
  PROSE(
      words(
          "When the order has left our warehouse, we send you a message with its tracking number. Most parcels arrive within three working days, although deliveries to islands may take longer. If nobody is at home, the driver will leave a card that explains where you can collect it.")),
  SNAPSHOT(random ->
      pick(
                  random,
                  "link \"Your account\" @%d|button \"Add to basket\" @%d|textbox \"Email address\" @%d required|## Delivery and returns|Orders placed before noon are sent on the same day.|- link \"Privacy policy\" @%d|checkbox \"Remember me\" @%d checked|We could not find anything that matches your search.|The following table shows the options that are available for this product."
                      .split("\\|"))
              .replace("%d", Integer.toString(random.nextInt(900)))
          + "\n"),
  CODE(
      words(
          "for (let i = 0; i < xs.length; i++) { acc[i] ??= fn(xs[i], ...rest); } def __getitem__(self, idx): return os.path.splitext(self._buf[idx:])[0] PyObject *PyUnicode_FromKindAndData(int kind); ^(?:[a-z0-9!#$%&'*+/=?^_`{|}~-]+)$ </div><td colspan=\"2\">")),
  TERMS(
      words(
          "acetaminophen ibuprofen Okonkwo Nakagawa Siobhan Oyelaran Tegucigalpa Ouagadougou Amanita muscaria Eleutherodactylus aifc audioop sunau imaplib getopt ioctl uuencode idna Anaheim Ueno")),
  FINNISH(
      words(
          "Kun tilauksesi on lähtenyt varastostamme, lähetämme sinulle viestin, jossa on seurantanumero. Useimmat paketit saapuvat kolmen arkipäivän kuluessa.")),
  POLISH(
      words(
          "Gdy zamówienie opuści nasz magazyn, wyślemy wiadomość z numerem przesyłki. Większość paczek dociera w ciągu trzech dni roboczych.")),
  SWAHILI(
      words(
          "Agizo lako likiondoka kwenye ghala letu, tutakutumia ujumbe wenye nambari ya ufuatiliaji. Vifurushi vingi hufika ndani ya siku tatu za kazi.")),
  HASHES(random -> HexFormat.of().formatHex(bytes(random, 20)) + " "),
  UUIDS(random -> UUID.nameUUIDFromBytes(bytes(random, 8)) + " "),
  BASE64(random -> Base64.getEncoder().encodeToString(bytes(random, 30))),
  SLUGS(random -> letters('a', 'z', 2 + random.nextInt(12)).apply(random) + "/"),
  CODES(random -> letters('A', 'Z', 2 + random.nextInt(8)).apply(random) + " "),
  NUMBERS(random -> random.nextInt(100_000) + "." + random.nextInt(100) + " | "),
  SIGNS(letters('!', '/', 8)),
  CHINESE(words("订单离开仓库后， 我们会向您发送 带有追踪号码的消息。 大多数包裹 在三个工作日内送达。 臺灣鬱金香 饕餮 麒麟")),
  JAPANESE(words("ご注文の商品が 倉庫から発送されると、 追跡番号を メールで お知らせします。 ほとんどの荷物は 三営業日以内に 届きます。")),
  KOREAN(words("주문하신 상품이 창고에서 출고되면 운송장 번호를 문자로 보내 드립니다. 대부분의 택배는 사흘 안에 도착합니다.")),
  RARE_IDEOGRAPHS(letters(0x4E00, 0x9FA5, 6)),
  RARE_HANGUL(letters(0xAC00, 0xD7A3, 6)),
  CYRILLIC(
      words(
          "Когда заказ покинет наш склад, мы отправим вам сообщение с номером отслеживания. Більшість посилок надходить упродовж трьох робочих днів.")),
  GREEK(
      words(
          "Όταν η παραγγελία φύγει από την αποθήκη μας, θα σας στείλουμε μήνυμα. Ἐν ἀρχῇ ἦν ὁ λόγος")),
  ARABIC(
      words("عندما يغادر الطلب مستودعنا سنرسل إليك رسالة تحتوي على رقم التتبع بِسْمِ ٱلْكِتَابِ")),
  HEBREW(words("כשההזמנה תצא מהמחסן נשלח לך הודעה בְּרֵאשִׁית בָּרָא הַשָּׁמַיִם")),
  HINDI(words("जब ऑर्डर हमारे गोदाम से निकलेगा, हम आपको ट्रैकिंग नंबर भेजेंगे।")),
  AMHARIC(words("ትዕዛዙ ከመጋዘናችን ሲወጣ የመከታተያ ቁጥር እንልክልዎታለን")),
  EMOJI(letters(0x1F300, 0x1F64F, 4)),
  JOINED_EMOJI(words("👩‍🚀 👨‍👩‍👧‍👦 🇫🇮 👍🏽 ❤️ ✅ 🏳️‍🌈")),
  RARE_PLANES(letters(0x20000, 0x2A6D0, 4)),
  BLANKS(words("a\t\tb \n\n    c\u00a0\u00a0 \r\n"));

  private final Function<Random, String> piece;

  Sample(Function<Random, String> piece) {
    this.piece = piece;
  }

  String text(Random random, int pieces) {
    return Stream.generate(() -> piece.apply(random)).limit(pieces).collect(Collectors.joining());
  }

  private static Function<Random, String> words(String text) {
    String[] words = text.split(" ", -1);
    return random -> pick(random, words) + " ";
  }

  private static Function<Random, String> letters(int first, int last, int count) {
    return random -> new String(random.ints(count, first, last + 1).toArray(), 0, count);
  }

  private static String pick(Random random, String[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static byte[] bytes(Random random, int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }
}
