package dev.bridle.policy.network.proxy;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Sockets that end together. One that is added after the end is closed at once. */
final class Sockets {
  private final Set<Socket> open = new HashSet<>();
  private boolean ended;

  synchronized void add(Socket socket) {
    if (ended) {
      close(socket);
    } else {
      open.add(socket);
    }
  }

  synchronized void remove(Socket socket) {
    open.remove(socket);
  }

  synchronized int size() {
    return open.size();
  }

  void end() {
    List<Socket> all;
    synchronized (this) {
      ended = true;
      all = List.copyOf(open);
      open.clear();
    }
    all.forEach(Sockets::close);
  }

  static void close(Closeable socket) {
    try {
      socket.close();
    } catch (IOException _) {
      // It is of no more use either way.
    }
  }
}
