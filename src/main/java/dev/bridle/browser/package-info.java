/** The port: the little that a driver must do. What a page means is decided above it. */
@NullMarked
package dev.bridle.browser;

import org.jspecify.annotations.NullMarked;
