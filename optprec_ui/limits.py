"""The app's own limits. Those on files are in `optprec_core.limits`."""

MAX_PLOTTED_POINTS = 20_000
MAX_PLANE_POINTS = 1_500_000
"""Points times stages, where every stage shows the points in a plane of its own."""
MAX_LISTED = 1_500_000
"""Places in the ranked list, times the most stages that a run may have."""
MAX_TABLE_CELLS = 200_000
MAX_TABLE_FEATURES = 30
MAX_FEATURES_BESIDE = 200
"""Of a pipeline's features, for the cascade that `explore` sets beside it."""
MAX_STAGES = 1_000
MAX_WORK_SECONDS = 60
"""Long work stops by itself after this, and may be told to go on."""
MAX_SWEEP_PAIRS = 250_000
MAX_SEARCH_NODES = 3_500
MAX_SEARCH_CELLS = 120_000_000
"""The search for the best order: its nodes, and those times the numbers in one program."""
MAX_MAPPED_STAGES = 50
MAX_TASK_CHARACTERS = 600
MAX_LINK_CHARACTERS = 8_000
MAX_LINKED_CELLS = 50_000
"""Even constant columns take more than a link's length beyond this."""
MAX_QR_CHARACTERS = 2_953
"""What the largest QR code holds."""
MAX_SAVED_CELLS = 1_800_000
"""The largest scene whose file is sure to fit through the uploader again."""
MAX_FACE_BYTES = 20 * 2**20
"""The pictures or texts in a scene's file."""
MAX_BROWSER_FILE_BYTES = 10 * 2**20
"""The largest table that the site and the notebook take as a file."""
MAX_TITLE_CHARACTERS = 1_000
"""A scene's title is a file's name, which file systems keep to 255 characters."""
MAX_UNDO_STEPS = 100
MAX_CACHED_RUNS = 6
MAX_REMEMBERED_CELLS = 1_000_000
"""Past this, one user's undo history and cached runs each give up their oldest entries."""
MAX_LESSON_BYTES = 500_000
MAX_LESSON_STEPS = 60
MAX_STEP_TITLE_CHARACTERS = 120
MAX_LESSON_CELLS = 200_000
"""The numbers in one step's scene."""
MAX_LESSON_CHARACTERS = 40_000_000
"""The scenes and pictures of all steps, as the site stores them."""
MAX_PICTURE_BYTES = 2 * 2**20
MAX_FORMULA_CHARACTERS = 2_000
MAX_HAND_INS = 10_000
