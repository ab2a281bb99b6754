package dev.bridle.policy.network.proxy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.origin.Host;
import dev.bridle.origin.Origin;
import dev.bridle.origin.OriginPattern;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Another proxy, which carries what the policy has let through.
 *
 * @param server secure if it is itself reached over TLS
 * @param bypass what is reached without it
 * @param trusted whether the operator chose it. Any other is held to the policy too
 */
public record Upstream(
    Origin server,
    boolean socks,
    @Nullable String user,
    String password,
    List<OriginPattern> bypass,
    boolean trusted) {
  static final String WANTS_LOGIN = "the upstream proxy wants another login";

  boolean carries(Origin origin) {
    return bypass.stream().noneMatch(entry -> entry.matches(origin));
  }

  Head signed(Head request) {
    return user == null
        ? request
        : request.with("Proxy-Authorization: " + Head.basic(user, password));
  }

  /** The socket to speak on, given one that is connected to the server. */
  Socket greet(Socket plain) throws IOException {
    if (!server.secure()) {
      return plain;
    }
    var factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
    var tls = (SSLSocket) factory.createSocket(plain, server.host().name(), server.port(), true);
    SSLParameters parameters = tls.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    tls.setSSLParameters(parameters);
    tls.startHandshake();
    return tls;
  }

  /** Has it join the socket to the origin's port on {@code host}, a name or a checked address. */
  void tunnel(Socket socket, Origin origin, Host host) throws IOException {
    if (socks) {
      logInToSocks(socket, origin);
      tunnelBySocks(socket, origin, host);
      return;
    }
    String authority = host + ":" + origin.port();
    signed(new Head("CONNECT " + authority + " HTTP/1.1", List.of("Host: " + authority)))
        .writeTo(socket.getOutputStream());
    int status = Head.read(socket.getInputStream()).status();
    if (status / 100 != 2) {
      throw new Stopped(
          origin, status == 407 ? WANTS_LOGIN : "the upstream proxy answered HTTP " + status);
    }
  }

  /** RFC 1928 and RFC 1929. */
  private void logInToSocks(Socket socket, Origin origin) throws IOException {
    var input = new DataInputStream(socket.getInputStream());
    socket.getOutputStream().write(user == null ? new byte[] {5, 1, 0} : new byte[] {5, 2, 0, 2});
    int method = input.readUnsignedShort() & 0xff;
    if (method == 2 && user != null) {
      var login = new ByteArrayOutputStream();
      login.write(1);
      writeCounted(login, user.getBytes(UTF_8));
      writeCounted(login, password.getBytes(UTF_8));
      login.writeTo(socket.getOutputStream());
      method = input.readUnsignedShort() & 0xff;
    }
    if (method != 0) {
      throw new Stopped(origin, WANTS_LOGIN);
    }
  }

  private static void tunnelBySocks(Socket socket, Origin origin, Host host) throws IOException {
    var request = new ByteArrayOutputStream();
    request.writeBytes(new byte[] {5, 1, 0});
    if (host.address() == null) {
      request.write(3);
      writeCounted(request, host.name().getBytes(US_ASCII));
    } else {
      byte[] address = host.address().getAddress();
      request.write(address.length == 4 ? 1 : 4);
      request.writeBytes(address);
    }
    request.write(origin.port() >> 8);
    request.write(origin.port());
    request.writeTo(socket.getOutputStream());

    var input = new DataInputStream(socket.getInputStream());
    int outcome = input.readUnsignedShort() & 0xff;
    if (outcome != 0) {
      throw new Stopped(origin, "the upstream proxy answered with SOCKS error " + outcome);
    }
    int length =
        switch (input.readUnsignedShort()) {
          case 1 -> 4;
          case 4 -> 16;
          default -> input.readUnsignedByte();
        };
    input.readFully(new byte[length + 2]);
  }

  private static void writeCounted(ByteArrayOutputStream output, byte[] bytes) {
    int length = Math.min(bytes.length, 255);
    output.write(length);
    output.write(bytes, 0, length);
  }

  @Override
  public String toString() {
    return server.toString();
  }
}
