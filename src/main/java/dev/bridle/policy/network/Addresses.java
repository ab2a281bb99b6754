package dev.bridle.policy.network;

import dev.bridle.origin.Host;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Tells the public internet from everything else, after IANA's special-purpose registries. */
final class Addresses {
  private static final List<String> PRIVATE_DOMAINS =
      List.of("localhost", "local", "internal", "home.arpa");

  private static final List<Range> NOT_PUBLIC =
      Stream.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.0.0.0/24",
              "192.0.2.0/24",
              "192.88.99.0/24",
              "192.168.0.0/16",
              "198.18.0.0/15",
              "198.51.100.0/24",
              "203.0.113.0/24",
              "224.0.0.0/3",
              "2001::/23",
              "2001:db8::/32",
              "3fff::/20")
          .map(Range::of)
          .toList();

  private static final Range GLOBAL_V6 = Range.of("2000::/3");
  private static final Range NAT64 = Range.of("64:ff9b::/96");
  private static final Range SIX_TO_FOUR = Range.of("2002::/16");

  private record Range(InetAddress start, int bits) {
    static Range of(String text) {
      String[] parts = text.split("/", 2);
      return new Range(InetAddress.ofLiteral(parts[0]), Integer.parseInt(parts[1]));
    }

    boolean holds(byte[] address) {
      byte[] prefix = start.getAddress();
      boolean same = prefix.length == address.length;
      for (int bit = 0; same && bit < bits; bit++) {
        same = ((prefix[bit / 8] ^ address[bit / 8]) & (0x80 >> (bit % 8))) == 0;
      }
      return same;
    }
  }

  private Addresses() {}

  /** Whether its spelling alone shows that it is not public. */
  static boolean isPlainlyPrivate(Host host) {
    return host.address() != null
        ? !isPublic(host.address())
        : PRIVATE_DOMAINS.stream().anyMatch(host::isWithin);
  }

  static boolean isPublic(InetAddress address) {
    return isPublic(address.getAddress());
  }

  /** An IPv6 address that stands for an IPv4 one is judged as that. */
  private static boolean isPublic(byte[] address) {
    if (NAT64.holds(address)) {
      return isPublic(Arrays.copyOfRange(address, 12, 16));
    }
    if (SIX_TO_FOUR.holds(address)) {
      return isPublic(Arrays.copyOfRange(address, 2, 6));
    }
    return (address.length == 4 || GLOBAL_V6.holds(address))
        && NOT_PUBLIC.stream().noneMatch(range -> range.holds(address));
  }
}
