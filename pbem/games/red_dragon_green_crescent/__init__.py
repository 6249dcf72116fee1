"""Red Dragon / Green Crescent: a war at sea and in the air across the Pacific and Indian Oceans, Op by Op."""
