/** Hosts, origins and patterns of origins, read as a browser reads them. */
@Internal
@NullMarked
package dev.bridle.origin;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
