/** Where a workspace's files are kept. */
@Internal
@NullMarked
package dev.bridle.file;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
