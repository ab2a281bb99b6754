/** Moving logins into and out of a workspace. */
@Internal
@NullMarked
package dev.bridle.action.logins;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
