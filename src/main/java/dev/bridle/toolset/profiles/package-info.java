/** The routes and tools of Cognipeer Console's browser module. */
@Internal
@NullMarked
package dev.bridle.toolset.profiles;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
