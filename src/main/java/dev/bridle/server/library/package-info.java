/** What a toolset offers besides tools: resources, prompts and skills. */
@Internal
@NullMarked
package dev.bridle.server.library;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
