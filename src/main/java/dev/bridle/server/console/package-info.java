/** The web console's pages, and what they need of HTTP. */
@NullMarked
package dev.bridle.server.console;

import org.jspecify.annotations.NullMarked;
