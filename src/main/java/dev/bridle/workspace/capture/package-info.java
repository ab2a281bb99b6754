/** A workspace's console messages and requests, across its tabs, browsers and servers. */
@NullMarked
package dev.bridle.workspace.capture;

import org.jspecify.annotations.NullMarked;
