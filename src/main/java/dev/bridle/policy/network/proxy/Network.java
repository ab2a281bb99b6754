package dev.bridle.policy.network.proxy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;

/** All that the proxy asks of the outside world. */
public interface Network {
  Network REAL =
      new Network() {
        private static final int CONNECTING_MS = 10_000;

        @Override
        public List<InetAddress> resolve(String name) throws UnknownHostException {
          return List.of(InetAddress.getAllByName(name));
        }

        @Override
        public Socket connect(InetAddress address, int port) throws IOException {
          var socket = new Socket(Proxy.NO_PROXY);
          try {
            socket.setTcpNoDelay(true);
            socket.connect(new InetSocketAddress(address, port), CONNECTING_MS);
            return socket;
          } catch (IOException e) {
            socket.close();
            throw e;
          }
        }
      };

  /** Never empty. */
  List<InetAddress> resolve(String name) throws UnknownHostException;

  Socket connect(InetAddress address, int port) throws IOException;
}
