/** A flow run once for each row of a data file, and the files that tell what came of it. */
@NullMarked
package dev.bridle.flow.rows;

import org.jspecify.annotations.NullMarked;
