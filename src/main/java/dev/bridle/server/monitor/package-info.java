/** What an operator watches: readiness and metrics. */
@NullMarked
package dev.bridle.server.monitor;

import org.jspecify.annotations.NullMarked;
