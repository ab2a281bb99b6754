/** The routes under {@code /admin}: what the console shows, and what it can do. */
@Internal
@NullMarked
package dev.bridle.toolset.admin;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
