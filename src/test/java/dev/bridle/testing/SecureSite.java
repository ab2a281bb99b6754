package dev.bridle.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * Every {@link Site} again over HTTPS, with a self-signed certificate. It lasts for the test run.
 */
public final class SecureSite {
  private static final String PASSWORD = "only-for-tests";
  private static final ServerSocket SERVER = listen();

  private SecureSite() {}

  /** The HTTPS address for one that a site gave. */
  public static String url(String plain) {
    return plain.replaceFirst("^http://([^:]+):\\d+", "https://$1:" + SERVER.getLocalPort());
  }

  private static ServerSocket listen() {
    try {
      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(newKeyStore(), PASSWORD.toCharArray());
      var tls = SSLContext.getInstance("TLS");
      tls.init(keys.getKeyManagers(), null, null);
      ServerSocket server =
          tls.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress());
      Thread.startVirtualThread(() -> accept(server));
      return server;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static KeyStore newKeyStore() throws IOException, GeneralSecurityException {
    Path folder = Scratch.create();
    try {
      Path file = folder.resolve("keys.p12");
      new ProcessBuilder(
              Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
              "-genkeypair",
              "-keyalg",
              "EC",
              "-groupname",
              "secp256r1",
              "-dname",
              "CN=localhost",
              "-ext",
              "san=dns:localhost,ip:127.0.0.1",
              "-storepass",
              PASSWORD,
              "-keystore",
              file.toString())
          .start()
          .onExit()
          .join();
      return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    } finally {
      Scratch.delete(folder);
    }
  }

  private static void accept(ServerSocket server) {
    try {
      while (true) {
        Socket client = server.accept();
        Thread.startVirtualThread(() -> relay(client));
      }
    } catch (IOException _) {
      // The run is over.
    }
  }

  private static void relay(Socket client) {
    try (client;
        var plain = new Socket(InetAddress.getLoopbackAddress(), SiteServer.SHARED.port())) {
      Thread.startVirtualThread(() -> copy(plain, client));
      copy(client, plain);
    } catch (IOException _) {
      // One side has gone.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException _) {
      // One side has gone, or did not trust the certificate.
    }
  }
}
