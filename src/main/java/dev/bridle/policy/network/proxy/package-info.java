/** The HTTP proxy that enforces a network policy below the page. */
@NullMarked
package dev.bridle.policy.network.proxy;

import org.jspecify.annotations.NullMarked;
