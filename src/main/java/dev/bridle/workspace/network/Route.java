package dev.bridle.workspace.network;

import dev.bridle.browser.ContextOptions.Proxy;

/** The one way out that a browser is given. {@code closing} takes it away. */
record Route(Proxy proxy, Runnable closing) {}
