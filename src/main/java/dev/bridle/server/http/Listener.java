package dev.bridle.server.http;

import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;

import dev.bridle.base.Failure;
import dev.bridle.server.Faults;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/**
 * Opens a server's port, last of all: a connection that waited there for the server to start would
 * be answered past its deadline. Jetty does not bind it, as its report of a failure is a stack
 * trace.
 */
final class Listener {
  private static final int BACKLOG = 1024;

  private Listener() {}

  /** The connector that a server starts with, which no client can reach. */
  static LocalConnector inMemory(Server server, HttpConfiguration http) {
    http.setSendServerVersion(false);
    // Else a token that differs only in case from an earlier one is swapped for the earlier one.
    http.setHeaderCacheCaseSensitive(true);
    return new LocalConnector(server, new HttpConnectionFactory(http));
  }

  /**
   * Swaps a started server's {@link #inMemory} connector for a real one, and gives its port.
   *
   * @throws Failure if the address cannot be had
   */
  static int open(Server server, HttpOptions options, List<Route> routes) {
    LocalConnector inMemory = server.getBean(LocalConnector.class);
    HttpConfiguration http =
        inMemory.getConnectionFactory(HttpConnectionFactory.class).getHttpConfiguration();
    var connector = new ServerConnector(server, new HttpConnectionFactory(http));
    try {
      // The first request loads the code that all of them need.
      inMemory.getResponse(
          "GET %s/health HTTP/1.0\r\nHost: localhost\r\n\r\n".formatted(options.prefix()));
      server.setConnectors(new Connector[] {connector});
      ServerSocketChannel socket = bind(options.host(), options.port());
      connector.open(socket);
      for (Route route : routes) {
        if (route.handler() instanceof Listening curious) {
          curious.listensAt(address(socket, options));
        }
      }
      connector.start();
      server.manage(connector);
      return connector.getLocalPort();
    } catch (Failure e) {
      throw e;
    } catch (Exception e) {
      connector.close();
      throw new IllegalStateException("Jetty did not start", e);
    }
  }

  private static String address(ServerSocketChannel socket, HttpOptions options) {
    String host =
        socket.socket().getInetAddress().isAnyLocalAddress() ? "localhost" : options.host();
    return "http://%s:%d%s"
        .formatted(
            host.contains(":") ? "[" + host + "]" : host,
            socket.socket().getLocalPort(),
            options.prefix());
  }

  private static ServerSocketChannel bind(String host, int port) {
    if (port < 0 || port > 65_535) {
      throw new Failure(
          INVALID_ARGUMENT, port + " is not a port.", "Give --port a number from 0 to 65535.");
    }
    var address = new InetSocketAddress(ownAddress(host), port);
    try {
      ServerSocketChannel socket = ServerSocketChannel.open();
      try {
        return socket.bind(address, BACKLOG);
      } catch (IOException e) {
        socket.close();
        throw e;
      }
    } catch (IOException e) {
      throw new Failure(
          INVALID_ARGUMENT,
          "Cannot listen on port %d of %s: %s.".formatted(port, host, e.getMessage()),
          "Stop the program that is using it, or choose another with --port.",
          e);
    }
  }

  private static InetAddress ownAddress(String host) {
    String nextStep = "Give --host 127.0.0.1 for this machine alone, or 0.0.0.0 for every network.";
    try {
      InetAddress address = InetAddress.getByName(host);
      if (address.isAnyLocalAddress()
          || address.isLoopbackAddress()
          || NetworkInterface.getByInetAddress(address) != null) {
        return address;
      }
      throw new Failure(
          INVALID_ARGUMENT, Faults.quote(host) + " is not an address of this machine.", nextStep);
    } catch (UnknownHostException | SocketException e) {
      throw new Failure(
          INVALID_ARGUMENT, "The host " + Faults.quote(host) + " is not known.", nextStep, e);
    }
  }
}
