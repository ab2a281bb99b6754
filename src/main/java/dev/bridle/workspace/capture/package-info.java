/** A workspace's console messages and requests, across its tabs, browsers and servers. */
@Internal
@NullMarked
package dev.bridle.workspace.capture;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
