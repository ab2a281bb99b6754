/** {@code bridle run} and {@code bridle bflow}, which replay files with no server. */
@NullMarked
package dev.bridle.cli.run;

import org.jspecify.annotations.NullMarked;
