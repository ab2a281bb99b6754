/** What an operator watches: readiness and metrics. */
@Internal
@NullMarked
package dev.bridle.server.monitor;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
