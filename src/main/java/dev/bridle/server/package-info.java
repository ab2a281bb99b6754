/** Transports. They serve whatever toolset they are handed. */
@NullMarked
package dev.bridle.server;

import org.jspecify.annotations.NullMarked;
