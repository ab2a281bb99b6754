package dev.bridle.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/**
 * One test's pages, under a folder of their own on two loopback origins.
 *
 * <p>In a page, {@code {HOME}} and {@code {OTHER}} are that folder on 127.0.0.1 and on localhost,
 * and {@code {TOKEN}} is a random word. {@code slow?ms=N} answers late, with the token, and {@code
 * never} does not answer. Every page starts with the script of the {@link Probe}.
 */
public final class Site implements AutoCloseable {
  private static final String HEAD =
      """
      <!doctype html><html lang="en"><meta charset="utf-8"><title>Test page</title>
      <link rel="icon" href="data:,"><script nonce="page">%s</script>\
      """
          .formatted(resourceText("testing/probe.js"));

  private final String id = randomWord();
  private final String token = "T" + randomWord();
  private final Map<String, Handler> handlers = new ConcurrentHashMap<>();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Probe probe = new Probe();

  public Site() {
    handle("report", request -> probe.record(request.body()));
    handle("never", _ -> closed.await());
    handle(
        "slow",
        request -> {
          var _ = closed.await(Long.parseLong(request.queryParam("ms")), MILLISECONDS);
          request.header("Cache-Control", "no-store").result(token);
        });
    SiteServer.SHARED.add(id, this);
  }

  /** Serves this body, after a head that holds the probe. */
  public Site page(String name, String body) {
    return page(name, body, Map.of());
  }

  public Site page(String name, String body, Map<String, String> headers) {
    return handle(
        name,
        request -> {
          headers.forEach(request::header);
          request.contentType("text/html; charset=utf-8").result(expand(HEAD + body));
        });
  }

  /** Serves a whole document with no probe, so that it makes no requests but its own. */
  public Site document(String name, String html) {
    return handle(
        name, request -> request.contentType("text/html; charset=utf-8").result(expand(html)));
  }

  /** Serves a test resource, such as {@code pages/names.html}, as a {@link #document}. */
  public Site resource(String name, String resource) {
    return document(name, resourceText(resource));
  }

  public Site redirect(String name, String location) {
    return handle(name, request -> request.redirect(expand(location)));
  }

  public Site download(String name, String filename, byte[] content) {
    return handle(
        name,
        request ->
            request
                .header("Content-Disposition", "attachment; filename=\"" + filename + "\"")
                .contentType("application/octet-stream")
                .result(content));
  }

  /** Answers in any other way. The handler may block. */
  public Site handle(String name, Handler handler) {
    handlers.put(name, handler);
    return this;
  }

  /** The address of a page on 127.0.0.1. */
  public String url(String name) {
    return folderOn("127.0.0.1") + "/" + name;
  }

  /** The address of the same page on localhost, which is another site. */
  public String otherUrl(String name) {
    return folderOn("localhost") + "/" + name;
  }

  public String token() {
    return token;
  }

  public Probe probe() {
    return probe;
  }

  @Override
  public void close() {
    SiteServer.SHARED.remove(id);
    closed.countDown();
  }

  public static String resourceText(String resource) {
    try (InputStream stream = Site.class.getResourceAsStream("/" + resource)) {
      return new String(Objects.requireNonNull(stream, resource).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void serve(String name, Context request) throws Exception {
    handlers.getOrDefault(name, unknown -> unknown.status(404).result("Not found")).handle(request);
  }

  private String expand(String text) {
    return text.replace("{HOME}", folderOn("127.0.0.1"))
        .replace("{OTHER}", folderOn("localhost"))
        .replace("{TOKEN}", token);
  }

  private String folderOn(String host) {
    return "http://" + host + ":" + SiteServer.SHARED.port() + "/" + id;
  }

  private static String randomWord() {
    return UUID.randomUUID().toString().substring(24);
  }
}
