/** Commands and all wiring: the only place that names drivers and stores. */
@Internal
@NullMarked
package dev.bridle.cli;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
