/** The HTTP proxy that enforces a network policy below the page. */
@Internal
@NullMarked
package dev.bridle.policy.network.proxy;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
