/** {@code bridle run} and {@code bridle bflow}, which replay files with no server. */
@Internal
@NullMarked
package dev.bridle.cli.run;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
