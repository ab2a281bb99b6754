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

/** Opens the listening socket ahead of Jetty, whose own report of a failure is a stack trace. */
final class Listener {
  private static final int BACKLOG = 1024;

  private Listener() {}

  static ServerSocketChannel bind(String host, int port) {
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
