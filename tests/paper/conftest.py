"""A miniature of SemEval's files. Its sentences are model-written and model-labelled."""

import pytest

TRAINING = {
    ("中医", "doctor"): [
        "这/r 位/q 【中医】/n 开/v 了/u 药方/n 。/w",
        "那/r 位/q 【中医】/n 开/v 了/u 诊所/n 。/w",
        "一/m 位/q 【中医】/n 给/p 他/r 看病/v 。/w",
        "有/v 位/q 【中医】/n 说/v 不要紧/a 。/w",
    ],
    ("中医", "medicine"): [
        "他/r 学习/v 【中医】/n 理论/n 。/w",
        "她/r 研究/v 【中医】/n 理论/n 多年/m 。/w",
        "我们/r 学习/v 【中医】/n 知识/n 。/w",
        "【中医】/n 理论/n 很/d 深/a 。/w",
    ],
    ("菜", "dish"): ["这/r 道/q 【菜】/n 很/d 辣/a 。/w", "那/r 道/q 【菜】/n 很/d 咸/a 。/w"],
    ("菜", "vegetable"): ["农民/n 在/p 地里/s 种/v 【菜】/n 。/w"],
    ("机组", "crew"): ["【机组】/n 人员/n 登机/v 。/w"],
}
TEST = {
    ("中医", "doctor"): ["哪/r 位/q 【中医】/n 开/v 了/u 方子/n ？/w"],
    ("中医", "medicine"): ["中医/n 也/d 学习/v 【中医】/n 理论/n 。/w"],
    ("菜", "dish"): ["哪/r 道/q 【菜】/n 很/d 辣/a ？/w"],
    ("机组", "crew"): ["【机组】/n 到/v 了/u 。/w"],
}


def _senseval(sentences, with_answers):
    """The XML and its key, whose ids are padded as the task's are."""
    xml, key = [], []
    for (word, sense), lines in sentences.items():
        for line in lines:
            number = len(key) + 1
            pairs = [item.split("/") for item in line.split()]
            context = "".join(form for form, _ in pairs)
            context = context.replace("【", "<head>").replace("】", "</head>")
            words = "".join(
                f'<word pos="{tag}"><token>{form.strip("【】")}</token></word>'
                for form, tag in pairs
            )
            xml.append(
                f'<instance id="{word}.{number}"><answer senseid="{sense * with_answers}"/>'
                f"<context>\n{context}\n</context><postagging>{words}</postagging></instance>"
            )
            key.append(f"{word} {word}.{number:02} {sense}\n")
    return f"<corpus>{''.join(xml)}</corpus>", "".join(key)


@pytest.fixture(scope="session")
def miniature(tmp_path_factory):
    folder = tmp_path_factory.mktemp("semeval")
    test, key = _senseval(TEST, with_answers=False)
    training, _ = _senseval(TRAINING, with_answers=True)
    (folder / "Chinese_train_pos.xml").write_text(training, encoding="gbk")
    (folder / "Chinese_test_pos.xml").write_text(test, encoding="gbk")
    (folder / "ChineseLS.test.key").write_text(key, encoding="gbk")
    return folder


@pytest.fixture(scope="session")
def training_file(miniature):
    return miniature / "Chinese_train_pos.xml"


@pytest.fixture
def own_cilin(tmp_path):
    """In Cilin's format, with made-up groups."""
    path = tmp_path / "cilin.txt"
    path.write_text("A 人\nDa01A01= 理论 知识\nHa01A01= 学习 研究 开\n", encoding="utf-8")
    return path
