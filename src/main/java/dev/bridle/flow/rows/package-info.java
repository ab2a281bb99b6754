/** A flow run once for each row of a data file, and the files that tell what came of it. */
@Internal
@NullMarked
package dev.bridle.flow.rows;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
